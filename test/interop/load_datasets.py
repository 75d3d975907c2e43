"""Opens an exported folder with `datasets`, and prints what it finds as JSON."""

import hashlib
import json
import sys

import datasets

found = {}
for config in ["subtask_states", "decomposition"]:
    for split, rows in datasets.load_dataset(sys.argv[1], config).items():
        found[f"{config}/{split}"] = [
            {
                name: hashlib.sha256(value.tobytes()).hexdigest() if name.startswith("image_") else value
                for name, value in row.items()
            }
            for row in rows
        ]
print(json.dumps(found))
