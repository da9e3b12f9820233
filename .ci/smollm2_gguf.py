"""Write SmolLM2-135M-Instruct as a GGUF file for llama.cpp: `smollm2_gguf.py FILE [TYPE]`, by default as Q8_0."""

import json
import sys
from pathlib import Path

import gguf
from safetensors.torch import load_file

from sayso.models.hub import fetch

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
folder = fetch("HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac", FILES)
config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in FILES[:3])
target, precision = Path(sys.argv[1]), gguf.GGMLQuantizationType[sys.argv[2] if sys.argv[2:] else "Q8_0"]
writer = gguf.GGUFWriter(target.with_suffix(".part"), "llama")

writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges(
    [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
)
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
half_head = config["hidden_size"] // config["num_attention_heads"] // 2
for name, tensor in load_file(folder / "model.safetensors").items():
    weights, renamed = tensor.float().numpy(), names.get_name(name, try_suffixes=(".weight",))
    if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp rotates adjacent pairs, transformers halves.
        weights = weights.reshape(-1, 2, half_head, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    kind = precision if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(renamed, gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
target.with_suffix(".part").replace(target)
