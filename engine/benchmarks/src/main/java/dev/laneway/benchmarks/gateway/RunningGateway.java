package dev.laneway.benchmarks.gateway;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A gateway's process, from its launch to its stop, and a client that has shaken hands with it. */
final class RunningGateway implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    final Driver driver;
    final double secondsToHandshake;
    private final Process process;

    RunningGateway(ProcessBuilder command, Path log, int port, EchoModel model)
            throws IOException, InterruptedException {
        long launch = System.nanoTime();
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            driver = awaitHandshake(port, model, log, launch + START_LIMIT.toNanos());
        } catch (IOException | InterruptedException | RuntimeException e) {
            stop();
            throw e;
        }
        secondsToHandshake = (System.nanoTime() - launch) / 1e9;
    }

    /** Of the process and its descendants. */
    double residentMiB() throws IOException {
        double total = 0;
        for (ProcessHandle each : processes()) {
            try {
                total += Files.readAllLines(Path.of("/proc", Long.toString(each.pid()), "status")).stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                        .sum();
            } catch (NoSuchFileException ended) {
                // It holds nothing.
            }
        }
        return total;
    }

    double cpuMillis() {
        return processes().stream()
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .mapToDouble(Duration::toMillis)
                .sum();
    }

    @Override
    public void close() {
        driver.close();
        stop();
    }

    private void stop() {
        List<ProcessHandle> all = processes();
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        all.forEach(ProcessHandle::destroyForcibly);
    }

    private List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    private Driver awaitHandshake(int port, EchoModel model, Path log, long deadline)
            throws IOException, InterruptedException {
        while (true) {
            try {
                // A plain connection is cheaper to try, and the gateway is busy starting.
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return Driver.connect(port, Contender.TOKEN, model);
            } catch (IOException | CompletionException notYet) {
                if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                    throw new IOException("The gateway did not start:\n" + Files.readString(log), notYet);
                }
                Thread.sleep(10);
            }
        }
    }
}
