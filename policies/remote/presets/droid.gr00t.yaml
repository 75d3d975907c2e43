# DROID as GR00T's own client sends it. The server gives absolute joint angles, and no speeds.
extends: droid-jointpos
images:
  observation/exterior_image_1_left: null
  observation/wrist_image_left: null
  exterior_image_1_left: { camera: main, size: { width: 320, height: 180 } }
  wrist_image_left: { camera: wrist, size: { width: 320, height: 180 } }
state:
  observation/joint_position: null
  observation/gripper_position: null
  eef_9d: [position, gr00t_rot6d]
  gripper_position: closure
  joint_position: joints
text: annotation.language.language_instruction
tool: { offset: [0, 0, -0.1034], degrees: [0, 0, 45] } # The flange.
action: { key: [joint_position, gripper_position], steps: 15 }
