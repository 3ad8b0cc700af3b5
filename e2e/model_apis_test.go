//go:build e2e

package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// A dialect streams the mock model's turn in one vendor's API.
type dialect func(w io.Writer, number int, calls []call)

// geminiRouting answers the side question by which Gemini CLI, left to its default, picks a model for a turn.
const geminiRouting = `{"candidates":[{"finishReason":"STOP","content":{"role":"model","parts":[
	{"text":"{\"complexity_reasoning\":\"none\",\"complexity_score\":90,\"reasoning\":\"none\",\"model_choice\":\"pro\"}"}]}}]}`

func dialectOf(path string) dialect {
	for ending, speak := range map[string]dialect{
		"/chat/completions": chatCompletions, "/responses": responses, "/messages": messages, ":streamGenerateContent": generateContent,
	} {
		if strings.HasSuffix(path, ending) {
			return speak
		}
	}
	return nil
}

// imagesIn decodes the images of a request in any of the APIs, in order. Base64 in a text is no image.
func imagesIn(part gjson.Result) (images [][]byte) {
	encoded := ""
	switch kind := part.Get("type").Str; {
	case part.Type != gjson.JSON:
		return nil
	case kind == "image": // Messages
		encoded = part.Get("source.data").Str
	case kind == "image_url": // Chat Completions
		_, encoded, _ = strings.Cut(part.Get("image_url.url").Str, ";base64,")
	case kind == "input_image": // Responses
		_, encoded, _ = strings.Cut(part.Get("image_url").Str, ";base64,")
	case strings.HasPrefix(part.Get("inlineData.mimeType").Str, "image/"): // Gemini
		encoded = part.Get("inlineData.data").Str
	default:
		for _, inner := range part.ForEach {
			images = append(images, imagesIn(inner)...)
		}
		return images
	}
	image, _ := base64.StdEncoding.DecodeString(encoded) // What is left of bad data is no picture, which the test then says.
	return [][]byte{image}
}

func stream(w io.Writer, event object) {
	if kind, named := event["type"]; named {
		_, _ = fmt.Fprintf(w, "event: %s\n", kind)
	}
	data, _ := json.Marshal(event)
	_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
}

func chatCompletions(w io.Writer, number int, calls []call) {
	delta := object{"role": "assistant", "content": fmt.Sprint("Reply ", number)}
	finish := "stop"
	var made []object
	for i, c := range calls {
		made = append(made, object{"index": i, "id": fmt.Sprintf("call_%d_%d", number, i), "type": "function",
			"function": object{"name": c.name, "arguments": c.arguments}})
		delta["tool_calls"] = made
		finish = "tool_calls"
	}
	stream(w, object{"id": "c", "choices": []object{{"index": 0, "delta": delta}}})
	stream(w, object{"id": "c", "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}})
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func responses(w io.Writer, number int, calls []call) {
	id := fmt.Sprint("r", number)
	item := object{"type": "message", "role": "assistant", "id": id, "content": []object{{"type": "output_text", "text": fmt.Sprint("Reply ", number)}}}
	for _, c := range calls {
		item = object{"type": "function_call", "call_id": id, "namespace": "mcp__parley", "name": c.name, "arguments": c.arguments}
	}
	stream(w, object{"type": "response.created", "response": object{"id": id}})
	stream(w, object{"type": "response.output_item.done", "item": item})
	stream(w, object{"type": "response.completed", "response": object{"id": id}})
}

func messages(w io.Writer, number int, calls []call) {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": fmt.Sprint("Reply ", number)}
	stop := "end_turn"
	for _, c := range calls {
		block = object{"type": "tool_use", "id": fmt.Sprint("toolu_", number), "name": c.name, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": c.arguments}
		stop = "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	stream(w, object{"type": "message_start", "message": object{
		"id": fmt.Sprint("msg_", number), "type": "message", "role": "assistant", "model": "m", "content": []object{}, "usage": usage}})
	stream(w, object{"type": "content_block_start", "index": 0, "content_block": block})
	stream(w, object{"type": "content_block_delta", "index": 0, "delta": delta})
	stream(w, object{"type": "content_block_stop", "index": 0})
	stream(w, object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage})
	stream(w, object{"type": "message_stop"})
}

func generateContent(w io.Writer, number int, calls []call) {
	part := object{"text": fmt.Sprint("Reply ", number)}
	for _, c := range calls {
		part = object{"functionCall": object{"name": c.name, "args": json.RawMessage(c.arguments)}}
	}
	stream(w, object{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}})
}
