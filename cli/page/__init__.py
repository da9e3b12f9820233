"""The page that `sayso ui` serves.

`server` carries messages between the open tabs and `page`, which turns them into calls of a live robot. What every
tab shows is posted on a `board`, as HTML from `panels`. `picture` finds things in the camera's view. `viewer` is viser,
which draws `stage` in a frame of its own. `static` is what runs in the browser.
"""
