# The carom command.
