dev.laneway.examples.notebook.Notebook
