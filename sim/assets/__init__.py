"""Users' meshes and URDFs. Bullet never reads these: `cache` converts each once, to files that it reads safely.

`conversion` does that work. It reads a mesh (`reading`) or a URDF (`links`), derives the collision shapes
(`geometry`), and writes what is drawn (`visuals`).
"""
