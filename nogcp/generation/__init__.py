"""Making boards that are no-guess on a line: by rejection, by repair or by thinning."""
