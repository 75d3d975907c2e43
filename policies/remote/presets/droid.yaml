# Checkpoints trained on DROID with joint velocities, as openpi serves them.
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
  scale: 3 # A command of 1 is 0.2 rad in a step.
  clip: 1
  steps: 8
gripper: { open: 0, closed: 1 }
