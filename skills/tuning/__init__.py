"""The parameters of a skill that practice can tune."""
