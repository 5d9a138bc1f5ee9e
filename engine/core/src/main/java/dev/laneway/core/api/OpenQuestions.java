package dev.laneway.core.api;

import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import java.util.List;
import java.util.Optional;

/** The questions that runs wait on. A message such as {@code /approve ID} answers one. */
public interface OpenQuestions {
    /** Oldest first. */
    List<OpenQuestion> list();

    Optional<OpenQuestion> find(String id);

    /** Denies a question because nobody is there to answer it. False unless it is open, and the requester may answer it. */
    boolean dismiss(String id, Requester requester);
}
