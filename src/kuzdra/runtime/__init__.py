"""Everything that tagging needs from a saved model. NumPy and ONNX Runtime only, never PyTorch."""
