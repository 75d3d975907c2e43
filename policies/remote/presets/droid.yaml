# Checkpoints trained on DROID with joint velocities, as openpi serves them.
robot: panda
rate: 15
images: # DROID's cameras are 16:9, and their pictures are centred on black.
  observation/exterior_image_1_left: { camera: main, size: 224, aspect: 1.778 }
  observation/wrist_image_left: { camera: wrist, size: 224, aspect: 1.778 }
state:
  observation/joint_position: joints
  observation/gripper_position: closure
text: prompt
action:
  space: joint_velocity
  # A command of 1 sets DROID's target 0.2 rad ahead, 15 times a second, but its controller reaches only these rad/s.
  scale: [1.51, 1.14, 1.51, 1.26, 1.52, 1.55, 1.33]
  clip: 1
  steps: 8
gripper: { open: 0, closed: 1 }
