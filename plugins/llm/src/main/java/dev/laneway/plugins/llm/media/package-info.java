/** Makes images and PDFs fit for a model. Whatever must be decoded is decoded in a process of its own. */
@NullMarked
package dev.laneway.plugins.llm.media;

import org.jspecify.annotations.NullMarked;
