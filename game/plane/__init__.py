"""Networks that learn dots on a plane. The Playground and the guide share them."""
