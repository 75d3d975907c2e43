"""Runs lerobot-train and lerobot-eval in one process, as PyTorch is slow to start, and writes what they did.

The arguments are a dataset, a task file and a folder for the outputs.
"""

import json
import sys
from pathlib import Path

PUSH_DRAWER = [[0.018, 0.005, -0.017]] * 12 + [[-0.01, 0, 0]] * 20 + [[0.005, 0, 0.01]] * 13
"""Shuts a drawer that happens to stand in the hand's way."""
TINY_ACT = f"""--policy.type=act --policy.device=cpu --policy.push_to_hub=false --policy.use_vae=false
--policy.pretrained_backbone_weights=null --policy.dim_model=128 --policy.dim_feedforward=128
--policy.n_encoder_layers=1 --policy.chunk_size={len(PUSH_DRAWER)} --policy.n_action_steps={len(PUSH_DRAWER)}
--trackio.enable=false --batch_size=2 --num_workers=0 --steps=1 --env_eval_freq=1""".split()


def command(main, *words):
    """Returns the message of the refusal, if there is one."""
    from tableloop import InputError

    sys.argv = ["lerobot", *map(str, words)]
    try:
        main()
    except InputError as error:
        return str(error)


def teach_to_push(folder):
    """Fits the last layer to one motion. The inputs keep a little effect, so that a wrong one still shows."""
    import torch
    from lerobot.policies import make_pre_post_processors
    from lerobot.policies.act.modeling_act import ACTPolicy

    policy = ACTPolicy.from_pretrained(folder)
    model = policy.model
    _, after = make_pre_post_processors(policy.config, folder)
    with torch.no_grad():
        model.encoder_img_feat_input_proj.weight *= 1e-4
        model.encoder_robot_state_input_proj.weight *= 1e-4
        features = []
        model.action_head.register_forward_hook(lambda _, inputs, output: features.append(inputs[0][0]))
        inputs = policy.config.input_features
        policy.predict_action_chunk({key: torch.zeros(1, *each.shape) for key, each in inputs.items()})
        mean = after(torch.zeros(1, 7))
        spread = after(torch.ones(1, 7)) - mean
        wanted = torch.tensor([[*motion, 0, 0, 0, 1] for motion in PUSH_DRAWER])
        targets = ((wanted - mean) / spread).nan_to_num(0, 0, 0)
        model.action_head.weight.copy_((torch.linalg.pinv(features[0].double()) @ targets.double()).T)
        model.action_head.bias.zero_()
    policy.save_pretrained(folder)


def main(dataset, tasks, out):
    from lerobot.scripts import lerobot_eval, lerobot_train
    from lerobot.sim import LocalVectorEnv

    def train(name, *words):
        data = ["--dataset.repo_id=local/pushing", f"--dataset.root={dataset}", f"--output_dir={out / name}"]
        short = [
            "--env.type=tableloop",
            "--env.task=cube-in-bowl",
            "--env.max_steps=2",
            "--eval.n_episodes=1",
        ]
        return command(lerobot_train.main, *TINY_ACT, *data, *short, *words)

    checkpoint = out / "act/checkpoints/last/pretrained_model"

    def evaluate(name, *words):
        policy = [f"--policy.path={checkpoint}", f"--output_dir={out / name}"]
        env = ["--env.type=tableloop", f"--env.task={tasks}", f"--env.max_steps={len(PUSH_DRAWER)}"]
        return command(lerobot_eval.main, *policy, *env, *words)

    found = {"trainRefusal": train("act", "--seed=2000"), "actions": []}
    assert train("act") is None
    teach_to_push(checkpoint)

    step = LocalVectorEnv.step

    def noting_step(self, actions):
        found["actions"].append(actions.tolist())
        return step(self, actions)

    LocalVectorEnv.step = noting_step
    episodes = ["--seed=8", "--eval.n_episodes=2", "--eval.batch_size=2"]
    assert evaluate("sync", *episodes, "--eval.use_async_envs=false") is None
    LocalVectorEnv.step = step
    assert evaluate("async", *episodes, "--env.image_size=32") is None
    found["sizeRefusal"] = evaluate("refused", *episodes, "--env.image_size=64x48")
    (out / "found.json").write_text(json.dumps(found))


# LeRobot's worker processes import this file too.
if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
