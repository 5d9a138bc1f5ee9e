/** The real {@code llama-server} and Ollama, on a model small enough to be written by a test. */
package dev.laneway.plugins.llm.real;
