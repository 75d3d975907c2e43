# The simulator's own units and axes, under the names that an ONNX model's inputs have.
images: { main: main, wrist: wrist, prompt: prompt }
state: { position: position, orientation: orientation, joints: joints, opening: opening, gripper: gripper }
text: task_description
action: { space: ee_delta }
