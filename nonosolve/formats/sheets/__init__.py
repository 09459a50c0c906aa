"""Tables: CSV, workbooks and the bordered field."""
