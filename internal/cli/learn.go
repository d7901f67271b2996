package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pipsdice/pips/internal/learn"
	"github.com/pipsdice/pips/internal/problem"
)

func newLearn() *cobra.Command {
	return &cobra.Command{
		Use:   "learn [NAME]",
		Short: "List the tutorial and the cookbook, or print a page",
		Long: `List the lessons of the tutorial, and the recipes of the cookbook by game and
by mechanic. With a name, or a lesson's number, print that page: a document to
read, save, change and run.`,
		Example: `  pips learn
  pips learn first-roll | pips run -
  pips learn explosion-cap > cap.dice`,
		ValidArgsFunction: completePages,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) > 1 {
				return usageError{"pips learn prints one page at a time", `give one name; "pips learn" lists them`}
			}
			if len(names) == 0 {
				_, err := io.WriteString(os.Stdout, contents(screenOf(os.Stdout)))
				return err
			}
			page, found := learn.Find(names[0])
			if !found {
				return unknownPage(names[0])
			}
			_, err := io.WriteString(os.Stdout, page.Source)
			return err
		},
	}
}

func completePages(_ *cobra.Command, given []string, start string) ([]string, cobra.ShellCompDirective) {
	var choices []string
	for _, page := range learn.Pages() {
		if len(given) == 0 && strings.HasPrefix(page.Name, start) {
			choices = append(choices, cobra.CompletionWithDesc(page.Name, page.Title))
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

// unknownPage offers the pages that mention the word, as a game's name is an easier guess than a page's.
func unknownPage(word string) error {
	const leastLetters, mostOffered = 3, 5
	var names, mentions []string
	for _, page := range learn.Pages() {
		names = append(names, page.Name)
		about := strings.Join(slices.Concat([]string{page.Name, page.Title}, page.Games, page.Mechanics), "\n")
		if len(word) >= leastLetters && strings.Contains(strings.ToLower(about), strings.ToLower(word)) {
			mentions = append(mentions, "`"+page.Name+"`")
		}
	}
	hint := cmp.Or(problem.DidYouMean(word, names), `"pips learn" lists them`)
	if len(mentions) == 1 {
		hint = "did you mean " + mentions[0] + "?"
	} else if len(mentions) > 1 && len(mentions) <= mostOffered {
		hint = "did you mean " + oneOf(mentions) + "?"
	}
	return &problem.Error{Message: fmt.Sprintf("no lesson or recipe is named %q", word), Hint: hint}
}

func contents(s screen) string {
	var lessons, recipes []entry
	for _, page := range learn.Pages() {
		if page.Lesson > 0 {
			lessons = append(lessons, entry{fmt.Sprintf("%2d %s", page.Lesson, page.Name), page.Title})
		} else {
			recipes = append(recipes, entry{page.Name, page.Title})
		}
	}
	var text strings.Builder
	section := func(heading string, entries []entry) {
		fmt.Fprintf(&text, "%s\n%s\n", s.paint(bold, heading), twoColumns(entries, s.width))
	}
	section("Tutorial:", lessons)
	section("Cookbook:", recipes)
	section("Recipes by game:", topicEntries(learn.ByGame()))
	section("Recipes by mechanic:", topicEntries(learn.ByMechanic()))
	text.WriteString("Read a page with its results:\n  pips learn first-roll | pips run -\n")
	return text.String()
}

func topicEntries(topics []learn.Topic) []entry {
	var entries []entry
	for _, topic := range topics {
		entries = append(entries, entry{topic.Name, strings.Join(topic.Recipes, ", ")})
	}
	return entries
}
