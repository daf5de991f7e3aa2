"""`neuron-park check`: validating level files of every kind."""
