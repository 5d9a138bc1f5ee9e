package dev.laneway.core.internal.background;

import dev.laneway.core.config.Section;
import dev.laneway.core.internal.agent.Agents;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The configured cron jobs and heartbeat. A fault in one stops the start, and names the job and the key. */
public final class BackgroundSettings {
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
    private static final Duration MAX_INTERVAL = Duration.ofDays(3650);
    private static final Pattern JOB_ID = Pattern.compile("[\\w.-]{1,64}");
    private static final Pattern ROUTE = Pattern.compile("([^:\\s]+):([^:\\s]+)(?::([^:\\s]+))?");

    public final Map<String, Job> jobs = new LinkedHashMap<>();
    public final Optional<Heartbeat> heartbeat;

    /** @param channels the ids of the channels that replies can be delivered on */
    public BackgroundSettings(Section root, Set<String> channels) {
        for (Section section : root.section("cron").sections("jobs")) {
            String id =
                    section.text("id").orElseThrow(() -> section.invalid("id", "is missing: each cron job needs one"));
            if (!JOB_ID.matcher(id).matches()) {
                throw section.invalid("id", "must be up to 64 letters, digits, dots, dashes and underscores");
            }
            try {
                String agent = Agents.named(root, section, "agent").orElse(SessionKey.MAIN_AGENT);
                Job job = new Job(id, agent, schedule(section), prompt(section), route(section, channels));
                if (jobs.put(id, job) != null) {
                    throw section.invalid("id", "is that of an earlier job too");
                }
            } catch (SetupException e) {
                throw new SetupException(e.getMessage() + " (the cron job \"" + id + "\")", e);
            }
        }
        Section beat = root.section("agents").section("defaults").section("heartbeat");
        Duration every = beat.duration("every", Duration.ZERO, MAX_INTERVAL).orElseThrow();
        if (!every.isZero() && every.compareTo(MIN_INTERVAL) < 0) {
            throw beat.invalid("every", "must be at least 1s, or 0 for no heartbeat");
        }
        heartbeat = Optional.of(new Heartbeat(every, prompt(beat), route(beat, channels)))
                .filter(it -> !every.isZero());
    }

    private static String prompt(Section section) {
        return section.text("prompt")
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> section.invalid("prompt", "is missing or empty"));
    }

    private static Schedule schedule(Section job) {
        if (job.has("every") == job.has("schedule")) {
            throw job.invalid("schedule", "must be given unless every is, and not together with it");
        }
        ZoneId zone = job.text("timezone").map(name -> zone(job, name)).orElseGet(ZoneId::systemDefault);
        if (job.has("every")) {
            return new Schedule.Every(
                    job.duration("every", MIN_INTERVAL, MAX_INTERVAL).orElseThrow());
        }
        Schedule schedule;
        try {
            schedule = new Schedule.Calendar(job.text("schedule").orElseThrow(), zone);
        } catch (IllegalArgumentException e) {
            throw job.invalid(
                    "schedule", "is not a five-field cron expression such as \"0 9 * * MON-FRI\": " + e.getMessage());
        }
        if (schedule.after(Instant.EPOCH).isEmpty()) {
            throw job.invalid("schedule", "names a date that never comes");
        }
        return schedule;
    }

    private static ZoneId zone(Section job, String name) {
        Set<String> known = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(
                    known.stream().filter(name::equalsIgnoreCase).findAny().orElse(name));
        } catch (DateTimeException e) {
            String hint = Nearest.of(name, known)
                    .map(near -> "; did you mean \"" + near + "\"?")
                    .orElse(", such as \"Europe/Paris\"");
            throw job.invalid("timezone", "is not a time zone" + hint);
        }
    }

    private static @Nullable Route route(Section section, Set<String> channels) {
        Optional<String> typed = section.text("deliverTo");
        if (typed.isEmpty()) {
            return null;
        }
        Matcher route = ROUTE.matcher(typed.get().strip());
        if (!route.matches()) {
            throw section.invalid("deliverTo", "must be \"<channel>:<chat>\" or \"<channel>:<chat>:<thread>\"");
        }
        if (!channels.contains(route.group(1))) {
            throw section.invalid(
                    "deliverTo",
                    "names the channel \"" + route.group(1) + "\", but "
                            + (channels.isEmpty()
                                    ? "no channel is configured"
                                    : "those configured are " + String.join(", ", new TreeSet<>(channels))));
        }
        return new Route(route.group(1), Route.DEFAULT_ACCOUNT, route.group(2), route.group(3));
    }

    public record Job(
            String id,
            String agent,
            Schedule schedule,
            String prompt,
            @Nullable Route deliverTo) {}

    public record Heartbeat(
            Duration every, String prompt, @Nullable Route deliverTo) {}
}
