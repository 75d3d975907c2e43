extends: droid
state:
  observation/joint_position: null
  observation/gripper_position: null
  states: [joints, closure]
text: task_description
action: { steps: null }
