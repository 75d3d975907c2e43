# What a policy server is sent, and how its answer is read. These are the shipped policy's inputs.
rate: 20
images: # The server's key on the left.
  main: { camera: main, size: 128 }
  wrist: { camera: wrist, size: 64 }
  prompt: { camera: prompt, size: 128 } # The main image with the crosshair or the box.
depth:
  main_depth: { camera: main, size: 128 }
  wrist_depth: { camera: wrist, size: 64 }
state:
  position: position
  orientation: orientation
  opening: opening
  gripper: gripper
text: instruction
# episode: { reset: first, seed: seed, episode_id: id } # For a server that keeps state, or seeds its noise.
action: { key: actions, space: ee_delta, scale: 1 }
gripper: { open: -1, closed: 1 }
