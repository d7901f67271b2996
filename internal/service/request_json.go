package service

// Requests from JSON, read strictly. Left alone, encoding/json would take a
// misspelt or repeated key, or a null for a 0, and answer another question.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pipsdice/pips/internal/problem"
)

// ReadRequest fills the struct that request points to from one JSON object. A
// key whose value is null counts as left out. Its error is a [*problem.Error].
func ReadRequest(text string, request any) error {
	if !utf8.ValidString(text) {
		return &problem.Error{Message: "the request is not UTF-8", Hint: "send JSON in UTF-8"}
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	if own, ok := request.(json.Unmarshaler); ok {
		return own.UnmarshalJSON([]byte(text))
	}
	keys, fields := fieldsOf(request)
	known := func() string { return "the keys are " + strings.Join(keys, ", ") }
	if p, ok := errors.AsType[*problem.Error](checkObject(text)); ok {
		if p.Hint == hintLegionJSON {
			p.Hint = "write one JSON object; " + known()
		}
		return p
	}
	return eachMember(text, 0, quotedKey, func(m member) error {
		i := slices.Index(keys, m.key)
		if i < 0 {
			return placedAt(text, m.keyAt, &problem.Error{
				Message: fmt.Sprintf("unknown key %.60q", m.key), Hint: cmp.Or(problem.DidYouMean(m.key, keys), known()),
			})
		}
		return m.store(text, fields[i])
	})
}

func fieldsOf(request any) (keys []string, fields []reflect.Value) {
	object := reflect.ValueOf(request).Elem()
	for i := range object.NumField() {
		if key, _, _ := strings.Cut(object.Type().Field(i).Tag.Get("json"), ","); key != "" && key != "-" {
			keys, fields = append(keys, key), append(fields, object.Field(i))
		}
	}
	return keys, fields
}

// A member is a key and its value, with their offsets in the request.
type member struct {
	key            string
	value          json.RawMessage
	keyAt, valueAt int
}

const quotedKey = "%.60q"

// eachMember visits the well-formed object at text[start:], and refuses a
// repeated key, which it writes with keyVerb.
func eachMember(text string, start int, keyVerb string, visit func(member) error) error {
	decoder, seen := json.NewDecoder(strings.NewReader(text[start:])), map[string]bool{}
	offset := func() int { return start + int(decoder.InputOffset()) }
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		m := member{keyAt: len(text) - len(strings.TrimLeft(text[offset():], ", \t\r\n"))}
		key, err := decoder.Token()
		if err := cmp.Or(err, decoder.Decode(&m.value)); err != nil {
			return err
		}
		m.key, m.valueAt = fmt.Sprint(key), offset()-len(m.value)
		if seen[m.key] {
			return placedAt(text, m.keyAt, &problem.Error{Message: fmt.Sprintf(keyVerb+" is given twice", m.key), Hint: "keep one of them"})
		}
		seen[m.key] = true
		if err := visit(m); err != nil {
			return err
		}
	}
	return nil
}

func (m member) store(text string, field reflect.Value) error {
	err := json.Unmarshal(m.value, field.Addr().Interface())
	if p, ok := errors.AsType[*problem.Error](err); ok {
		return placedAt(text, m.valueAt, p)
	}
	wrong := func() error {
		return placedAt(text, m.valueAt, &problem.Error{
			Message: m.key + " has the wrong kind of value", Hint: m.key + " takes " + takes(field.Type()),
		})
	}
	switch {
	case err != nil:
		return wrong()
	case m.value[0] == '[':
		var items []*json.RawMessage
		if json.Unmarshal(m.value, &items) != nil || slices.Contains(items, nil) {
			return wrong()
		}
	case m.value[0] == '{':
		return eachMember(text, m.valueAt, quotedKey, func(inner member) error {
			if string(inner.value) == "null" {
				return wrong()
			}
			return nil
		})
	}
	return nil
}

func takes(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return takes(t.Elem())
	case reflect.Slice:
		return "a list in [ ], each item " + takes(t.Elem())
	case reflect.Map:
		return "an object in { }, each value " + takes(t.Elem())
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Uint64:
		return "a whole number from 0 up that fits in 64 bits"
	}
	return "a whole number that fits in 64 bits"
}
