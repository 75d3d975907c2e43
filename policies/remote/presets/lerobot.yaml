# What LeRobot expects of a simulator: `pixels` by camera, and the robot's state as one vector.
nest: .
images: { pixels.main: main, pixels.wrist: wrist }
state: { agent_pos: [position, orientation, joints, opening, gripper] }
text: task
action: { space: ee_delta }
