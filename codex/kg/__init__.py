"""Knowledge graphs: importers, the store on disk, look-up by name, and embeddings."""
