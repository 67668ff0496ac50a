"""Where the table meets Discord: answering interactions, delivering posts and waking on time."""
