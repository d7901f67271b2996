package service

// The JSON form of a Legion request.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pipsdice/pips/internal/literate"
	"github.com/pipsdice/pips/internal/problem"
	"github.com/pipsdice/pips/legion"
)

const hintLegionJSON = `write one JSON object, such as {"red": 2, "surge": "hit", "blast": true}`

// ReadLegion reads a request from the bytes of a JSON file, however an editor
// saved it. Errors name the file so.
func ReadLegion(name, data string) (LegionRequest, error) {
	var r LegionRequest
	text, err := literate.Decode(data)
	if err == nil {
		err = r.UnmarshalJSON([]byte(text))
	}
	if p, ok := errors.AsType[*problem.Error](err); ok {
		p.File = name
	}
	return r, err
}

// UnmarshalJSON refuses an unknown or repeated key and a wrong value, with a
// [*problem.Error] that gives the place.
func (r *LegionRequest) UnmarshalJSON(data []byte) error {
	text := string(data)
	if err := checkObject(text); err != nil {
		return err
	}
	*r = LegionRequest{Inputs: map[string]string{}}
	return eachMember(text, 0, "%s", func(m member) error {
		refusal := r.take(m.key, m.value)
		if refusal == nil {
			return nil
		}
		at := m.valueAt
		if named, ok := errors.AsType[*legion.Error](refusal); ok && named.Input == "" {
			at = m.keyAt
		}
		return placedAt(text, at, legionProblem("", refusal))
	})
}

func checkObject(text string) error {
	start := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	if start == len(text) {
		return &problem.Error{Message: "there are no inputs: the text is empty", Hint: hintLegionJSON}
	}
	// The added space puts the error of a text that stops early past its end.
	syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+" "), new(json.RawMessage)))
	if !broken && text[start] == '{' {
		return nil
	}
	if !broken || !strings.ContainsRune("{/#`", rune(text[start])) {
		return placedAt(text, start, &problem.Error{Message: "the inputs must be a JSON object, which starts with {", Hint: hintLegionJSON})
	}
	at, end := int(syntax.Offset)-1, len(strings.TrimRight(text, " \t\r\n"))
	if at >= end {
		return placedAt(text, end, &problem.Error{Message: "the JSON ends too soon", Hint: "close every quote, and end with }"})
	}
	char, _ := utf8.DecodeRuneInString(text[at:])
	p := &problem.Error{Message: fmt.Sprintf("JSON cannot have %q here", string(char)), Hint: hintLegionJSON}
	switch before := strings.TrimSpace(text[:at]); {
	case json.Valid([]byte(before)):
		p.Message, p.Hint = "there is more text after the inputs", "keep one object, and nothing after its }"
	case strings.HasSuffix(before, ",") && (char == '}' || char == ']'):
		p.Hint = "take out the comma before it"
	case strings.ContainsRune("'‘’“”„", char):
		p.Hint = `use straight double quotes: "`
	case char == '/' || char == '#':
		p.Hint = "take out the comment: JSON has none"
	case !unicode.IsPrint(char) && char > unicode.MaxASCII:
		p.Hint = "delete this invisible character, or retype it as a plain space"
	case unicode.IsLetter(char) && strings.TrimRight(before, "{,:[") != before:
		p.Hint = "put double quotes around keys and words; true and false are in lower case, without quotes"
	case char == '`':
		p.Hint = "take out the Markdown fence around the object"
	case char == '"' && strings.Contains(syntax.Error(), "after object key:value pair"):
		p.Hint = "put a comma between one input and the next"
	}
	return placedAt(text, at, p)
}

func placedAt(text string, offset int, p *problem.Error) *problem.Error {
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	p.Line, p.Column = strings.Count(text[:start], "\n")+1, utf8.RuneCountInString(text[start:offset])+1
	p.Source = strings.TrimSuffix(line, "\r")
	return p
}

func (r *LegionRequest) take(key string, value json.RawMessage) error {
	decode := func(into any, takes string) error {
		if json.Unmarshal(value, into) == nil {
			return nil
		}
		return &legion.Error{Input: key, Message: key + " has the wrong kind of value", Hint: key + " takes " + takes}
	}
	switch key {
	case "link":
		return decode(&r.Link, "a Legion Roller link, in quotes")
	case "sweep":
		return decode(&r.Sweep, `text such as "pierce=0..3"`)
	case "seed":
		return decode(&r.Seed, "a whole number from 0 up")
	case "vs":
		if value[0] == '"' {
			value = json.RawMessage("[" + string(value) + "]")
		}
		return decode(&r.Vs, `text such as "pierce=2 aim=1", or a list of such texts`)
	}
	in, err := legion.InputOf(key)
	if refusal, ok := errors.AsType[*legion.Error](err); ok {
		refusal.Hint = cmp.Or(problem.DidYouMean(key, []string{"link", "sweep"}), refusal.Hint)
		return refusal
	}
	text := string(value)
	if text == "null" && in.Lenient {
		text = ""
	} else if value[0] == '"' {
		_ = json.Unmarshal(value, &text) // it is known to be a string
	}
	r.Inputs[key] = text
	_, err = new(legion.Attack).Set(key, text)
	return err
}

// MarshalJSON writes what UnmarshalJSON reads.
func (r LegionRequest) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for key, text := range r.Inputs {
		if _, err := strconv.Atoi(text); err == nil && json.Valid([]byte(text)) || text == "true" || text == "false" {
			object[key] = json.RawMessage(text)
		} else {
			object[key] = text
		}
	}
	if r.Link != "" {
		object["link"] = r.Link
	}
	if r.Sweep != "" {
		object["sweep"] = r.Sweep
	}
	if len(r.Vs) > 0 {
		object["vs"] = r.Vs
	}
	if r.Seed != nil {
		object["seed"] = r.Seed
	}
	return json.Marshal(object)
}
