from game.storage.kept import kept_files


def all_kept(kind):
    """Newest first."""
    return [kind.read(saved.path) for saved in kept_files(kind.name)]


def last_kept(kind):
    return all_kept(kind)[0]
