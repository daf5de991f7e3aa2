class UserError(Exception):
    """Something the user can put right. The message is one finished line that names the cause."""
