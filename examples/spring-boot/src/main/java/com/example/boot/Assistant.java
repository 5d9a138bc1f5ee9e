package com.example.boot;

import dev.laneway.core.Laneway;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.store.SqliteStore;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Spring starts the engine with the program, and closes it after the web server has stopped. */
@SpringBootApplication
public class Assistant {
    public static void main(String[] arguments) {
        SpringApplication.run(Assistant.class, arguments);
    }

    @Bean
    Laneway laneway(@Value("${assistant.queue}") String queue) {
        return Laneway.builder()
                .config("{ messages: { queue: { mode: 'followup' } } }")
                .store(() -> SqliteStore.open(Path.of(queue)))
                .runtime(turn -> RunResult.answer("You said: " + turn.prompt()))
                .start();
    }
}
