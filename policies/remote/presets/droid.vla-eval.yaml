# vla-eval's own DROID server, MolmoBot, gives absolute joint angles and no speeds.
extends: droid-jointpos
state:
  observation/joint_position: null
  observation/gripper_position: null
  states: [joints, closure]
text: task_description
action: { steps: null } # The server chooses how much of a chunk runs.
gripper: { open: 0, closed: 255 }
