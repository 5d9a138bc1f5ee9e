package dev.laneway.core.internal.delivery;

/** The message that shows one part of an answer while it is written, as the run sees it. No method blocks. */
public interface Preview {
    /** The draft has changed. */
    void changed();

    /** The part is finished, so the preview shows nothing newer until its reply replaces it. */
    void freeze();
}
