# LIBERO as vla-eval's own benchmark sends it.
extends: libero
images:
  observation/image: null
  observation/wrist_image: null
  agentview: { camera: main, size: 256, flip: horizontal }
  wrist: { camera: wrist, size: 256, flip: horizontal }
state:
  observation/state: null
  states: [position, axis_angle, fingers]
text: task_description
action: { steps: null } # The server chooses how much of a chunk runs.
