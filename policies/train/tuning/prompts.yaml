# On a CPU each token and picture costs time, so these prompts are short, and leave out the wrist's picture.
verification: |
  {{main}}
  Has this been done: {{subgoal}}?
  Count the objects that are as it asks. Answer with JSON: {"count": NUMBER}

causal: |
  {{pictures}}
  {{question}}
  {{options}}
  Answer with JSON: {"answer": "LETTER"}
