"""The notice that an admin posts for everyone. In the code, a notice is a refusal."""
