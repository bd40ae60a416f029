"""Download SmolLM2-135M-Instruct from its publisher and write it as a GGUF file for llama.cpp.

The publisher offers safetensors only, and llama.cpp's own converter needs PyTorch.
"""

import argparse
import json
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def describe_network(writer, config):
    writer.add_name(REPOSITORY.split("/")[1])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def describe_tokenizer(writer, tokenizer, settings):
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def from_bfloat16(tensor):
    halves = np.frombuffer(tensor["data"], dtype=np.uint16)
    return (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])


def interleave_rotary_pairs(weights, heads):
    """Transformers keeps the two halves of each head apart; llama.cpp keeps them in pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer, config, path):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for source, tensor in sorted(safetensors.deserialize(path.read_bytes())):
        weights = from_bfloat16(tensor)
        if heads := rotated.get(source.split(".")[-2]):
            weights = interleave_rotary_pairs(weights, heads)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        name = names.get_name(source, try_suffixes=(".weight",))
        writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output

    *descriptions, weights = (Path(hf_hub_download(REPOSITORY, name)) for name in FILES)
    config, tokenizer, tokenizer_settings = (json.loads(path.read_bytes()) for path in descriptions)
    partial = output.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, tokenizer, tokenizer_settings)
    add_weights(writer, config, weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.rename(output)


if __name__ == "__main__":
    main()
