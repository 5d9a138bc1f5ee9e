package dev.laneway.plugins.llm.real;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A language model of about 100 KB, with which the real servers run offline. Their templates, tool-call parsers,
 * streams and errors are real; only the model is not. One byte of a prompt is one token.
 *
 * <p>Its layer is all zeros, so each token depends on the one before it and on nothing else. It always says
 * {@link #ANSWER}, unless a person's message comes last and ends in {@link #CALL_ECHO} or {@link #NEVER_STOP}.
 */
public final class TinyModel {
    public static final String ANSWER = "Hello from the tiny model.";

    /** If tools are offered, the model calls {@code everything__echo} with the message "hi". */
    public static final String CALL_ECHO = "call echo";

    /** The model writes until the server stops it. */
    public static final String NEVER_STOP = "never stop";

    /** The largest window that the model claims to have. */
    public static final int WINDOW = 32_768;

    private static final int WIDTH = 32;
    private static final int NORMAL = 1;
    private static final int UNKNOWN = 2;
    private static final int CONTROL = 3;
    private static final int USER_DEFINED = 4;
    private static final int BYTE = 6;
    private static final String END = "<|im_end|>";
    private static final String CALL =
            "<tool_call>\n{\"name\": \"everything__echo\", \"arguments\": {\"message\": \"hi\"}}\n</tool_call>";

    /** U+2581 stands for a space in a normal token. */
    private static final List<String> WORDS =
            List.of(ANSWER.replace(" ", " \u2581").split(" "));

    private static final String JINJA_TEMPLATE = """
            {%- if tools %}<|im_start|>system
            Tools: {{ tools | tojson }}<|im_end|>
            {% endif %}
            {%- for message in messages %}<|im_start|>{{ message.role }}
            {{ message.content or '' }}
            {%- for call in message.tool_calls or [] %}<tool_call>
            {"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
            </tool_call>{% endfor %}<|im_end|>
            {% endfor %}
            {%- if add_generation_prompt %}<|im_start|>assistant
            {% if messages[-1].role == 'user' %}
            {%- if tools and messages[-1].content.endswith('call echo') %}<|call|>
            {%- elif messages[-1].content.endswith('never stop') %}<|endless|>{% endif %}
            {%- endif %}
            {%- endif %}""";

    /** Ollama's templates cannot search a text, so here the prompt ends with the last message, whose end is the cue. */
    static final String OLLAMA_TEMPLATE = """
            {{- if .Tools }}<|im_start|>system
            Tools: {{ .Tools }}{{ end }}
            {{- range .Messages }}<|im_start|>{{ .Role }}
            {{ .Content }}
            {{- if .ToolCalls }}{{ range .ToolCalls }}<tool_call>
            {"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
            </tool_call>{{ end }}{{ end }}
            {{- end }}""";

    static final String OLLAMA_TEMPLATE_WITHOUT_TOOLS =
            "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}{{ end }}";

    private TinyModel() {}

    /** Writes the model to the file that the only argument names. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 1) {
            System.err.println("Give the name of the file to write, such as tiny.gguf.");
            System.exit(2);
        }
        write(Path.of(arguments[0]));
    }

    public static Path write(Path file) throws IOException {
        Map<String, Integer> vocabulary = vocabulary();
        List<String> tokens = List.copyOf(vocabulary.keySet());
        Gguf model = new Gguf()
                .put("general.architecture", "llama")
                .put("llama.context_length", WINDOW)
                .put("llama.block_count", 1)
                .put("llama.embedding_length", WIDTH)
                .put("llama.feed_forward_length", WIDTH)
                .put("llama.attention.head_count", 1)
                .put("llama.attention.layer_norm_rms_epsilon", 1e-5f)
                .put("tokenizer.ggml.model", "llama")
                .putStrings("tokenizer.ggml.tokens", tokens)
                .putIntegers("tokenizer.ggml.token_type", List.copyOf(vocabulary.values()))
                .putFloats("tokenizer.ggml.scores", Collections.nCopies(tokens.size(), 0f))
                // With the prefix, llama-server's grammar for tool calls refuses the prompt.
                .put("tokenizer.ggml.add_space_prefix", false)
                .put("tokenizer.ggml.unknown_token_id", tokens.indexOf("<unk>"))
                .put("tokenizer.ggml.bos_token_id", tokens.indexOf("<s>"))
                .put("tokenizer.ggml.eos_token_id", tokens.indexOf(END))
                .put("tokenizer.chat_template", JINJA_TEMPLATE);
        addWeights(model, tokens);
        return Files.write(file, model.toBytes());
    }

    private static Map<String, Integer> vocabulary() {
        Map<String, Integer> vocabulary = new LinkedHashMap<>(Map.of("<unk>", UNKNOWN));
        List.of("<s>", END, "<|im_start|>", "<|call|>", "<|endless|>").forEach(token -> vocabulary.put(token, CONTROL));
        List.of(CALL, CALL_ECHO, NEVER_STOP).forEach(token -> vocabulary.put(token, USER_DEFINED));
        WORDS.forEach(token -> vocabulary.put(token, NORMAL));
        vocabulary.put("\u2581", NORMAL);
        vocabulary.put("\u2581on", NORMAL);
        for (int value = 0; value < 256; value++) {
            vocabulary.put("<0x%02X>".formatted(value), BYTE);
        }
        return vocabulary;
    }

    private static String successorOf(String token) {
        int word = WORDS.indexOf(token);
        return switch (token) {
            case "<|call|>", CALL_ECHO -> CALL;
            case "<|endless|>", NEVER_STOP, "\u2581on" -> "\u2581on";
            case CALL -> END;
            default -> word == WORDS.size() - 1 ? END : WORDS.get(word + 1);
        };
    }

    /** Each successor has an axis. A token's embedding points along it, and the output layer reads it off again. */
    private static void addWeights(Gguf model, List<String> tokens) {
        List<String> axes =
                tokens.stream().map(TinyModel::successorOf).distinct().toList();
        float[][] embedding = new float[tokens.size()][WIDTH];
        float[][] output = new float[tokens.size()][WIDTH];
        for (int id = 0; id < tokens.size(); id++) {
            embedding[id][axes.indexOf(successorOf(tokens.get(id)))] = 1;
        }
        for (int axis = 0; axis < axes.size(); axis++) {
            output[tokens.indexOf(axes.get(axis))][axis] = 10;
        }
        model.tensor("token_embd.weight", embedding).tensor("output.weight", output);
        float[] ones = new float[WIDTH];
        Arrays.fill(ones, 1);
        for (String name : List.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")) {
            model.tensor(name + ".weight", ones);
        }
        for (String name : List.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")) {
            model.tensor("blk.0." + name + ".weight", new float[WIDTH][WIDTH]);
        }
    }
}
