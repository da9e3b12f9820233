"""The suite `household`: tables and commands drawn from a folder of meshes and URDFs."""
