package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

class AssistantTest {
    @TempDir
    Path directory;

    @Test
    void itAnswersAndItsStoreOutlastsARestart() {
        try (ConfigurableApplicationContext program = start()) {
            assertThat(post(program, "hello")).contains("\"text\":\"You said: hello\"");
            assertThatThrownBy(() -> post(program, ""))
                    .isInstanceOf(HttpClientErrorException.UnprocessableContent.class);
            post(program, "/queue collect");
        }
        try (ConfigurableApplicationContext program = start()) {
            assertThat(post(program, "/status")).contains("collect");
        }
    }

    private ConfigurableApplicationContext start() {
        return SpringApplication.run(
                Assistant.class, "--server.port=0", "--assistant.queue=" + directory.resolve("queue.db"));
    }

    private static String post(ConfigurableApplicationContext program, String text) {
        return RestClient.create("http://127.0.0.1:" + program.getEnvironment().getProperty("local.server.port"))
                .post()
                .uri("/chats/first")
                .body(Map.of("text", text))
                .retrieve()
                .body(String.class);
    }
}
