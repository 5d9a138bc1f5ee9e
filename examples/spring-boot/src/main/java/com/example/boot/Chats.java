package com.example.boot;

import dev.laneway.core.Answer;
import dev.laneway.core.Laneway;
import dev.laneway.core.RefusedException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Each chat is a session, so its messages run one at a time and in order. */
@RestController
class Chats {
    record Message(String text) {}

    private final Laneway laneway;

    Chats(Laneway laneway) {
        this.laneway = laneway;
    }

    @PostMapping("/chats/{chat}")
    CompletableFuture<Answer> ask(@PathVariable String chat, @RequestBody Message message) {
        return laneway.ask(chat, Objects.requireNonNullElse(message.text(), ""));
    }

    @ExceptionHandler
    ProblemDetail refused(RefusedException refusal) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT, refusal.getMessage());
    }
}
