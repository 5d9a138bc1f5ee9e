package dev.laneway.acceptance.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** A plugin that knows nothing of proxies. The prompt is a client's name and an address; the answer is the page. */
public final class FetchingRuntime implements AgentRuntime {
    @Override
    public RunResult run(Turn turn) throws InterruptedException {
        String[] words = turn.prompt().split(" ", 2);
        try {
            return RunResult.answer(words[0] + " got " + fetch(words[0], words[1]));
        } catch (IOException e) {
            return RunResult.failed(words[0] + " failed: " + e);
        }
    }

    private static String fetch(String client, String address) throws IOException, InterruptedException {
        switch (client) {
            case "jdk" -> {
                try (HttpClient http = HttpClient.newHttpClient()) {
                    return http.send(HttpRequest.newBuilder(URI.create(address)).build(), BodyHandlers.ofString())
                            .body();
                }
            }
            case "okhttp" -> {
                try (Response response = new OkHttpClient()
                        .newCall(new Request.Builder().url(address).build())
                        .execute()) {
                    return response.body().string();
                }
            }
            case "url" -> {
                try (InputStream page = URI.create(address).toURL().openStream()) {
                    return new String(page.readAllBytes(), UTF_8);
                }
            }
            default -> {
                try (ChildProcess child =
                        ChildCommand.of(client, List.of(address.split(" "))).start()) {
                    return new String(child.output().readAllBytes(), UTF_8);
                }
            }
        }
    }
}
