# LIBERO as GR00T's own environment sends it. Its roll, pitch and yaw are a rotation vector.
extends: libero
images:
  observation/image: null
  observation/wrist_image: null
  image: { camera: main, size: 256, flip: horizontal }
  wrist_image: { camera: wrist, size: 256, flip: horizontal }
state:
  observation/state: null
  x: position.x
  y: position.y
  z: position.z
  roll: axis_angle.x
  pitch: axis_angle.y
  yaw: axis_angle.z
  gripper: fingers
text: annotation.human.action.task_description
action: { key: [x, y, z, roll, pitch, yaw, gripper], steps: 8 }
gripper: { open: 1, closed: 0 }
