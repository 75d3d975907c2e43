# The Franka of LADDER's RoboLab suite.
robot: panda
rate: 15
images: # Its cameras are 16:9, and their pictures are centred on black.
  main: { camera: main, size: 224, aspect: 1.778 }
  wrist: { camera: wrist, size: 224, aspect: 1.778 }
state: { eef_pose: matrix, gripper: openness, joints: flange_joints }
text: instruction
tool: { offset: [0, 0, -0.168] } # The flange of an arm with a Robotiq gripper, whose pads are at our tool point.
action: { space: ee_pose, rotation: matrix }
gripper: { open: 1, closed: 0 }
