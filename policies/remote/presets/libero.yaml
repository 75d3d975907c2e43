# Checkpoints trained on LIBERO, as openpi serves them.
robot: panda
rate: 20
images: # They were trained on mirrored pictures.
  observation/image: { camera: main, size: 224, flip: horizontal }
  observation/wrist_image: { camera: wrist, size: 224, flip: horizontal }
state:
  observation/state: [position, axis_angle, fingers]
text: prompt
origin: [-0.66, 0, 0.9] # The base, on the table's level, in LIBERO's table scenes.
imported: { size: 256 } # openpi draws at this size, and then scales down.
action:
  space: ee_delta
  # A command of 1 asks robosuite for 0.05 m or 0.5 rad, but its controller covers only this much in a step.
  scale: [0.0131, 0.0131, 0.0131, 0.15, 0.125, 0.13]
  clip: 1
  steps: 5
gripper: { open: -1, closed: 1 }
