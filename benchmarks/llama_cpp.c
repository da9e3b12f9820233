// The few calls of llama.cpp's library that llama_cpp.py needs. Its structures change too often to copy into ctypes.
#include <llama.h>

static struct llama_context *context;

static void quiet(enum ggml_log_level level, const char *text, void *data) {}

int start(const char *path, int threads, int sequences) {
    llama_log_set(quiet, NULL);
    llama_backend_init();
    struct llama_model *model = llama_model_load_from_file(path, llama_model_default_params());
    struct llama_context_params options = llama_context_default_params();
    options.n_ctx = 2048;
    options.n_threads = options.n_threads_batch = threads;
    options.n_seq_max = sequences;
    options.kv_unified = true;
    context = model ? llama_init_from_model(model, options) : NULL;
    return context ? llama_vocab_n_tokens(llama_model_get_vocab(model)) : 0;
}

void forget(int sequence, int from) { llama_memory_seq_rm(llama_get_memory(context), sequence, from, -1); }

void share(int sequence) { llama_memory_seq_cp(llama_get_memory(context), 0, sequence, -1, -1); }

// Each of the n rows is a token, its position and its sequence. Returns the logits of the last `wanted`.
float *decode(int n, const int *rows, int wanted) {
    struct llama_batch batch = llama_batch_init(n, 0, 1);
    for (int i = 0; i < n; i++) {
        batch.token[i] = rows[3 * i];
        batch.pos[i] = rows[3 * i + 1];
        batch.n_seq_id[i] = 1;
        batch.seq_id[i][0] = rows[3 * i + 2];
        batch.logits[i] = i >= n - wanted;
    }
    batch.n_tokens = n;
    int fault = llama_decode(context, batch);
    llama_batch_free(batch);
    return fault ? NULL : llama_get_logits(context);
}
