"""What release 0.1.0 offered, held by recordings of it. These tests change only to hold more."""
