# Checkpoints trained on DROID that give absolute joint angles, as openpi serves pi05_droid_jointpos.
extends: droid
action: { space: joint_position, scale: null, clip: null }
