"""Files and text, in and out: stat lines, spreadsheets, scenarios, reports and charts."""
