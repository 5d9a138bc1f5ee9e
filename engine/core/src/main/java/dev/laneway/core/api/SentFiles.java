package dev.laneway.core.api;

import dev.laneway.sdk.Attachment;
import java.util.Optional;

/** The files of replies. One is kept for a week, or for an hour after its channel has delivered it. */
public interface SentFiles {
    /** Empty unless a reply in this session has a file with this id, and it is still kept. */
    Optional<Attachment> find(String session, String id);
}
