package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pipsdice/pips/internal/problem"
	"github.com/pipsdice/pips/notation"
)

// maxTypos is how far a name may be from the one that a hint offers for it.
const maxTypos = 2

// A usageError is a fault in the command line, as against the input it carries.
type usageError struct{ message, hint string }

func (e usageError) Error() string { return e.message }

func seeHelp(cmd *cobra.Command) string {
	return fmt.Sprintf(`see "pips help%s"`, strings.TrimPrefix(cmd.CommandPath(), "pips"))
}

func unknownCommand(root *cobra.Command, name string) error {
	hint := seeHelp(root)
	if _, err := notation.Parse(name, ""); err == nil && !strings.Contains(name, "'") {
		hint = fmt.Sprintf("try pips roll '%s' or pips odds '%[1]s'", name)
	} else if near := root.SuggestionsFor(name); len(near) > 0 && name != "" {
		hint = fmt.Sprintf(`did you mean "pips %s"?`, near[0])
	}
	return usageError{fmt.Sprintf("unknown command %q", name), hint}
}

// flagError gives the flag parser's errors a cause and a remedy.
func flagError(cmd *cobra.Command, err error) error {
	var (
		invalid *pflag.InvalidValueError
		missing *pflag.ValueRequiredError
		unknown *pflag.NotExistError
	)
	switch {
	case !cmd.HasParent() && cmd.Flags().NArg() > 0:
		return unknownCommand(cmd, cmd.Flags().Arg(0))
	case errors.As(err, &invalid):
		hint := invalid.Unwrap().Error()
		if invalid.GetFlag().Value.Type() == "bool" {
			hint = "give it no value"
		}
		return usageError{fmt.Sprintf("--%s cannot be %q", invalid.GetFlag().Name, invalid.GetValue()), hint}
	case errors.As(err, &missing):
		return usageError{fmt.Sprintf("--%s needs a value", missing.GetFlag().Name), seeHelp(cmd)}
	case errors.As(err, &unknown):
		name, dashes := unknown.GetSpecifiedName(), "--"
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			name, dashes = letters, "-"
		}
		name, _, _ = strings.Cut(name, "=")
		return usageError{fmt.Sprintf("%s has no flag %s%s", cmd.CommandPath(), dashes, name), flagHint(cmd, name)}
	}
	return usageError{err.Error(), seeHelp(cmd)}
}

func flagHint(cmd *cobra.Command, name string) string {
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if nearest := problem.Nearest(name, names); nearest != "" {
		return fmt.Sprintf("did you mean --%s?", nearest)
	}
	return seeHelp(cmd)
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError{cmd.CommandPath() + " takes no arguments", fmt.Sprintf("leave out %q", args[0])}
	}
	return nil
}
