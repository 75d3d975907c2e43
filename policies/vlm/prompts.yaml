# What a vision-language model is asked. To change some, copy them to a file and pass it to --model-prompts.
# Each {{name}} is filled in. {{main}}, {{wrist}}, {{start}} and {{pictures}} are pictures.

decomposition: |
  {{main}}
  This is a table with a robot arm, seen from across the table. The robot's task is: {{instruction}}
  List the steps that complete the task, in order. A step moves one object, so two objects take two steps.
  Word every step in one of these ways:
  {{forms}}
  Answer with JSON: {"steps": [{{step}}, ...]}

next-subgoal: |
  {{main}}{{wrist}}
  These show a table with a robot arm, from across the table and from the robot's wrist. The robot's task is: {{instruction}}
  Some of it may be done already. Give the one step that the robot should do now. A step moves one object.
  Word it in one of these ways:
  {{forms}}
  Answer with JSON: {"next": {{step}}}, or {"next": null} if the whole task is done.

verification: |
  {{main}}{{wrist}}
  These show a table with a robot arm, from across the table and from the robot's wrist.
  The robot may or may not have done this step: {{subgoal}}
  Count the objects that fit the step's description and are now as it asks. One that the gripper still holds does not count.
  Answer with JSON: {"count": NUMBER}. The number is 0 if the step is not done.

proceed: |
  {{start}}{{main}}
  The first picture shows a table when a robot arm began this step: {{subgoal}}
  The second shows it now. If the step is finished and the gripper has let go of all but a tool, the robot should proceed. Otherwise it should continue.
  Answer with JSON: {"decision": "continue"} or {"decision": "proceed"}

object: |
  {{main}}
  A robot arm is about to do this step: {{subgoal}}
  Find the {{object}} that it should take hold of. If several fit, choose one that still needs this step. For a drawer or a lid, find its handle.
  Answer with JSON: {"box": {{box}}}, in {{units}}.

destination: |
  {{main}}
  A robot arm is about to do this step: {{subgoal}}
  Find a free spot, {{destination}}, where it should set the {{object}} down.
  Answer with JSON: {"box": {{box}}}, in {{units}}.

whole-destination: |
  {{main}}
  A robot arm will do this step: {{subgoal}}
  The {{object}} goes {{destination}}. Find that whole container, cell or thing, where it is in this picture. For a drawer, find its front, and for a place on the table, a free spot.
  Answer with JSON: {"box": {{box}}}, in {{units}}.

causal: |
  {{pictures}}
  A robot arm with a two-fingered gripper works at this table, and takes things from above.
  A step works if its object ends at rest where the step says.
  {{question}}
  {{options}}
  Reason briefly. Then answer with JSON: {"answer": "LETTER"}

agent: |
  You control a robot arm with a two-fingered gripper, at a table. Your task is: {{instruction}}
  Act only by calling the tools. Nothing else that you write is carried out. The world waits while you think.
  Positions are [x, y, z] in metres, with z up and x away from the robot's base. The hand's position is the point between its fingertips.
  Do not guess positions: get them from locate. It gives a point on the visible surface, so an object's middle is a little lower, and further from the camera.
  The hand moves in a straight line and avoids nothing. To pick something up: open, move to 0.1 m above it, move down around it, close, and move up.
  Carry it above whatever is in the way, lower it until it nearly rests, open, and move up again.
  You have {{calls}} calls, and one that is wrong counts too. When the task is done and the hand is clear of the objects, call finish.

agent-view: |
  {{main}}{{wrist}}
  These show the scene now, from the main camera and from the wrist. {{robot}}
