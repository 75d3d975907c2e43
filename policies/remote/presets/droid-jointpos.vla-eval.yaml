# Absolute joint angles under vla-eval's keys.
extends: droid-jointpos
state:
  observation/joint_position: null
  observation/gripper_position: null
  states: [joints, closure]
text: task_description
action: { steps: null } # The server chooses how much of a chunk runs.
