"""Users' meshes and URDFs. Bullet never reads these: `cache` converts each once, to files that it reads safely."""
