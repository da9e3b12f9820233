#!/bin/sh
# Does a wordier prompt help the embedded model? Run this from an empty folder.
set -e
here=$(dirname "$0")
sayso eval "$here/tasks.yaml" --perception oracle --workers 1 --out shipped
sayso eval "$here/tasks.yaml" --perception oracle --workers 1 --out reworded --prompts "$here/reworded"
sayso compare shipped reworded
