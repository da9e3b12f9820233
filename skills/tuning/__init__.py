"""Applies what practice has learned. `learning/practice/` makes the tries.

`practice` reads the recorded tries, and re-ranks and adds to a skill's attempts by them. `region` is the Gaussian
process that predicts which parameter settings succeed.
"""
