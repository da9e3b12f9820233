# Model-written: what a large model replied, in order, seeing only the prompts.
nudge:
- "```python\nwhile the(\"red block\").position.y <= -0.07:\n    push(\"red block\", \"top\", 3)\n```\n"
pack:
- '```python

  leave("can")

  put(every("food"), inside("basket"))

  ```

  '
- pick("red apple"): 0.5
  pick("yellow lemon"): 0.5
- place("yellow lemon", inside("brown basket")): 1.0
- pick("red apple"): 1.0
- place("red apple", inside("brown basket")): 1.0
second-thoughts:
- '```python

  put("red block", inside("blue bowl"))

  ```

  '
- pick("red block"): 1.0
- place("red block", inside("blue bowl")): 1.0
- '```python

  instead("yellow block")

  ```

  '
- pick("red block"): 1.0
- place("red block", at(-0.2, -0.12)): 1.0
- pick("yellow block"): 1.0
- place("yellow block", inside("blue bowl")): 1.0
which:
- '```python

  put("ball", inside("bowl"))

  ```

  '
- '```python

  choose("green bowl")

  ```

  '
- pick("purple ball"): 1.0
- place("purple ball", inside("green bowl")): 1.0
