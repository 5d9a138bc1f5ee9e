package dev.laneway.plugins.llm.model;

import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.dialect.Quirk;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a server's refusals have shown about it. Immutable: a request tries a change, and it is kept for all turns only
 * once the server has accepted that request.
 *
 * @param refusedTools by their whole description, so that a tool whose server has mended it is tried again
 * @param mostTools 0 if the model takes none
 * @param outputTokens 0 to leave the limit of an answer to the server
 */
record Adaptations(Set<Quirk> quirks, Set<ToolSpecification> refusedTools, int mostTools, int outputTokens) {
    private static final int OPENAI_TOOLS = 128;
    private static final Pattern TOO_MANY_TOOLS = Pattern.compile(
            "(?i)tools.{0,60}(maximum (?:length|number of items is)|at most|more than) (\\d{1,4})|array_above_max_length");
    private static final Pattern NAMED_TOOL = Pattern.compile("(?i)schema for (?:function|tool) \\W{0,2}([\\w-]+)");
    private static final Pattern NUMBERED_TOOL = Pattern.compile(
            "function_declarations\\[(\\d{1,4})]|tools[.\\[](\\d{1,4})\\b(?!]\\.function_declarations)");

    /** Thinking counts towards the limit, which Anthropic's protocol demands. */
    private static final int ANTHROPIC_OUTPUT_TOKENS = 32_000;

    private static final int MODEST_OUTPUT_TOKENS = 8192;
    private static final Pattern OUTPUT_LIMIT = Pattern.compile("max_tokens(?:: \\d+ > (\\d{1,6}))?");

    static Adaptations initial(Endpoint endpoint) {
        boolean needsLimit = endpoint.api() == Api.ANTHROPIC_MESSAGES && endpoint.maxOutputTokens() == 0;
        return new Adaptations(
                Set.of(),
                Set.of(),
                endpoint.api() == Api.RESPONSES ? OPENAI_TOOLS : Integer.MAX_VALUE,
                needsLimit ? ANTHROPIC_OUTPUT_TOKENS : endpoint.maxOutputTokens());
    }

    Api api(Endpoint endpoint) {
        return quirks.contains(Quirk.NEEDS_RESPONSES) ? Api.RESPONSES : endpoint.api();
    }

    List<ToolSpecification> offered(List<ToolSpecification> tools) {
        return refusedTools.isEmpty() && tools.size() <= mostTools
                ? tools
                : tools.stream()
                        .filter(tool -> !refusedTools.contains(tool))
                        .limit(mostTools)
                        .toList();
    }

    /** What the refusal asks for, if that is anything new. Each change can be made once, so the tries have an end. */
    Optional<Adaptations> after(String refusal, Endpoint endpoint, List<ToolSpecification> offered) {
        return quirkAfter(refusal, endpoint)
                .or(() -> outputLimitAfter(refusal, endpoint))
                .or(() -> toolLimitAfter(refusal, offered))
                .or(() -> toolNamedIn(refusal, offered).map(tool -> without(List.of(tool))));
    }

    Adaptations without(List<ToolSpecification> tools) {
        return new Adaptations(quirks, union(refusedTools, tools), mostTools, outputTokens);
    }

    Adaptations withMostTools(int most) {
        return new Adaptations(quirks, refusedTools, most, outputTokens);
    }

    private Optional<Adaptations> quirkAfter(String refusal, Endpoint endpoint) {
        return Stream.of(Quirk.values())
                .filter(quirk -> !quirks.contains(quirk) && quirk.explains(api(endpoint), refusal))
                .filter(quirk -> quirk != Quirk.NEEDS_RESPONSES || endpoint.isApiOpen())
                .findFirst()
                .map(quirk -> new Adaptations(union(quirks, List.of(quirk)), refusedTools, mostTools, outputTokens));
    }

    /** Only a limit that the runtime chose itself is lowered, and not for a request that is merely too long. */
    private Optional<Adaptations> outputLimitAfter(String refusal, Endpoint endpoint) {
        Matcher limit = OUTPUT_LIMIT.matcher(refusal);
        if (endpoint.maxOutputTokens() > 0 || !limit.find() || refusal.contains("input length and")) {
            return Optional.empty();
        }
        int most = limit.group(1) == null ? MODEST_OUTPUT_TOKENS : Integer.parseInt(limit.group(1));
        return most > 0 && most < outputTokens
                ? Optional.of(new Adaptations(quirks, refusedTools, mostTools, most))
                : Optional.empty();
    }

    private Optional<Adaptations> toolLimitAfter(String refusal, List<ToolSpecification> offered) {
        Matcher limit = TOO_MANY_TOOLS.matcher(refusal);
        if (!limit.find()) {
            return Optional.empty();
        }
        int most = limit.group(2) == null ? OPENAI_TOOLS : Integer.parseInt(limit.group(2));
        return most < offered.size() ? Optional.of(withMostTools(most)) : Optional.empty();
    }

    private static Optional<ToolSpecification> toolNamedIn(String refusal, List<ToolSpecification> offered) {
        Matcher named = NAMED_TOOL.matcher(refusal);
        if (named.find()) {
            return offered.stream()
                    .filter(tool -> tool.name().equals(named.group(1)))
                    .findFirst();
        }
        Matcher numbered = NUMBERED_TOOL.matcher(refusal);
        if (!numbered.find()) {
            return Optional.empty();
        }
        int index = Integer.parseInt(Objects.requireNonNullElse(numbered.group(1), numbered.group(2)));
        return offered.stream().skip(index).findFirst();
    }

    private static <T> Set<T> union(Set<T> known, List<T> more) {
        return Stream.concat(known.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
